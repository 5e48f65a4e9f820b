from letterhall_cli.main import main

main()
