from argparse import ArgumentParser

from benchmarks.throwaway import run_in, site_on

DATABASES = ["sqlite", "postgresql"]


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks.growth")
    parser.add_argument("--hands", type=int, nargs="+", default=[100_000, 1_000_000])
    parser.add_argument("--databases", nargs="+", choices=DATABASES, default=DATABASES)
    given = parser.parse_args()
    for database in given.databases:
        for hands in given.hands:
            with site_on(database) as site:
                site.manage("migrate").check_returncode()
                run_in(site, f"from benchmarks.growth.costs import report; report({hands})")


main()
