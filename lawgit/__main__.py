from lawgit.cli.main import main

main()
