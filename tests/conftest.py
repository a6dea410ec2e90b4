import pytest
from hypothesis import settings

from tests.sandbox import Project, Session

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def project(tmp_path):
    return Project(tmp_path.resolve())


@pytest.fixture
def session(project):
    return Session(project)
