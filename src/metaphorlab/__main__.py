from metaphorlab.cli.main import main

raise SystemExit(main())
