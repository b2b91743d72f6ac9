#!/usr/bin/env python
from charsheet.cli import main

if __name__ == "__main__":
    main()
