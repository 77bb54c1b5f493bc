from streetscribe.cli import main

main()
