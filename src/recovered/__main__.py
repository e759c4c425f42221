from recovered.cli import main

main()
