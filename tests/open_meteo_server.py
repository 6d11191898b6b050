"""A real HTTP server on loopback that answers as Open-Meteo's documentation says."""

import json
import threading
from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlparse

from forecastdesk.exchange.open_meteo import Service

UNITS = {"precipitation": "mm", "temperature_2m": "°C", "wind_gusts_10m": "km/h", "snowfall": "cm"}
PLACE = {
    "name": "Exampleton",
    "latitude": 52.5244,
    "longitude": 13.4105,
    "timezone": "Europe/Berlin",
    "country": "Germany",
}


class Server(ThreadingHTTPServer):
    def __init__(self, clock):
        super().__init__(("127.0.0.1", 0), Handler)
        self.clock, self.requests, self.released = clock, [], threading.Event()
        self.rain = {}  # by GMT stamp; other hours are dry
        self.value = lambda name, member, stamp: 5.0 if name == "temperature_2m" else 0.0
        self.script = []  # replies to give first: None for a usual one, (status, body), "hang" or "cut"
        base = f"http://127.0.0.1:{self.server_port}"
        self.service = Service(
            f"{base}/v1/search",
            f"{base}/v1/archive",
            f"{base}/v1/forecast",
            f"{base}/v1/ensemble",
            30,
            0,
        )
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.released.set()
        self.shutdown()
        self.server_close()

    def usual_reply(self, path, query):
        if path == "/v1/search":
            return {"results": [PLACE]} if query["name"] == PLACE["name"] else {}
        last = datetime.fromisoformat(query.get("end_date") or str(self.clock().date()))
        first = (
            datetime.fromisoformat(query["start_date"])
            if "start_date" in query
            else last - timedelta(int(query["past_days"]))
        )
        last += timedelta(int(query.get("forecast_days", 1)) - 1)
        stamps = [
            f"{first + timedelta(hours=h):%Y-%m-%dT%H:%M}"
            for h in range(24 * ((last - first).days + 1))
        ]
        hourly, units = {"time": stamps}, {}
        for name in query["hourly"].split(","):
            for member in range(10 if path == "/v1/ensemble" else 1):
                key, given = (
                    f"{name}_member{member:02}" if member else name,
                    self.rain if name == "precipitation" else {},
                )
                hourly[key] = [
                    given.get(stamp, self.value(name, member, stamp)) for stamp in stamps
                ]
                units[key] = (
                    UNITS[name] if any(each is not None for each in hourly[key]) else "undefined"
                )
        return {"utc_offset_seconds": 0, "hourly_units": units, "hourly": hourly}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlparse(self.path)
        query = dict(parse_qsl(url.query))
        self.server.requests.append((url.path, query))
        step = self.server.script.pop(0) if self.server.script else None
        if step == "hang":
            self.server.released.wait(10)
            return
        status, body = (
            step
            if isinstance(step, tuple)
            else (200, json.dumps(self.server.usual_reply(url.path, query)))
        )
        self.send_response(status)
        self.send_header("Content-Length", str(len(body.encode())))
        self.end_headers()
        self.wfile.write(body.encode()[: 40 if step == "cut" else None])

    def log_message(self, *arguments):
        pass
