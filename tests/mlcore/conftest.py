import pytest

from mlcore.networks.registry import load_reader


@pytest.fixture(scope="session")
def reader(models_folder):
    return load_reader(None)
