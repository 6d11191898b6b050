from forecastdesk.cli.main import main

main()
