#!/usr/bin/env python
from ganbate.cli import main

if __name__ == "__main__":
    main()
