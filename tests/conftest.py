import os
from pathlib import Path

import pytest

from tests.model_files import lay_out_models


@pytest.fixture(scope="session")
def models_folder(tmp_path_factory):
    folder = lay_out_models(tmp_path_factory.mktemp("models"))
    os.environ["STREETSCRIBE_MODELS"] = str(folder)
    return folder


@pytest.fixture(scope="session")
def real_data():
    if not (folder := os.environ.get("STREETSCRIBE_TEST_DATA")):
        pytest.skip("STREETSCRIBE_TEST_DATA names no folder of real photos")
    return Path(folder)
