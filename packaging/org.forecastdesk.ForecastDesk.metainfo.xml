<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.forecastdesk.ForecastDesk</id>
  <name>ForecastDesk</name>
  <summary>Log your forecasts and see how good they are</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      ForecastDesk is a journal for people who forecast rain, matches or anything else. Write
      down a chance, record what happened, and watch your calibration and determination against
      50-50 and climatology. It works offline and keeps everything in one file.
    </p>
  </description>
  <launchable type="desktop-id">org.forecastdesk.ForecastDesk.desktop</launchable>
  <provides>
    <binary>forecastdesk</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>
