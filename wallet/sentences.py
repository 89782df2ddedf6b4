"""How sentences write amounts, and the words for the wallet's codes."""

from ganbate.base.wording import FORMATS
from wallet.amounts import Unit

# As in "{amount:coins}", "{amount:brief chips}" or, with the unit as a value, "{amount:{unit}}".
for unit in Unit:
    FORMATS[unit] = unit.show
    FORMATS[f"brief {unit}"] = unit.brief
