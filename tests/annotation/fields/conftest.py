import pytest

FURTHER = [
    {"name": "Lit", "type": "flag", "key": ","},
    {"name": "Scripts", "type": "choices", "choices": [{"name": "Han"}, {"name": "Latin"}]},
    {"name": "Note", "type": "text"},
    {"name": "Light", "type": "choice", "scope": "photo", "choices": [{"name": "Day"}, {"name": "Night"}]},
    {"name": "Remark", "type": "text", "scope": "photo"},
]


@pytest.fixture
def shops(campaign):
    """A campaign on shop signs, with a field of each type."""
    campaign.set(fields=FURTHER, template="shop_signs", pass_percent=50)
    return campaign
