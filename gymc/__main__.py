"""`python -m gymc`."""

from gymc.cli.app import main

if __name__ == "__main__":
    main()
