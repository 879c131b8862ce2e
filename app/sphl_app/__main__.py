from sphl_app.cli import main

raise SystemExit(main())
