import sys

from forecastdesk.exchange import workbook

if sys.argv[1:] == [workbook.ARGUMENT]:
    workbook.serve()
else:
    from forecastdesk.cli.main import main

    main()
