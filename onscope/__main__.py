from onscope.cli import main

raise SystemExit(main())
