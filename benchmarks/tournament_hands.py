"""What a hand costs the site in a small tournament and in a large one.

python -m benchmarks.tournament_hands [--database sqlite] [ENTRANTS ...]
"""

from argparse import ArgumentParser

from benchmarks import throwaway


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("entrants", type=int, nargs="*", default=[10, 1000])
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    given = parser.parse_args()
    with throwaway.site_on(given.database) as site:
        site.environment["POKER_NEXT_HAND_SECONDS"] = "0"
        site.manage("migrate")
        code = f"from benchmarks.tournament_costs import compare; compare({given.entrants})"
        throwaway.run_in(site, code)


if __name__ == "__main__":
    main()
