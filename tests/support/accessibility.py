"""axe-core, run on a page as it stands."""

from axe_playwright_python.sync_playwright import Axe


def serious_faults(page):
    # After a click, a page's text may be there before its styles.
    page.wait_for_load_state()
    violations = Axe().run(page).response["violations"]
    return [
        (violation["id"], node["target"], node["failureSummary"])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
