from reprolens.cli import main

main()
