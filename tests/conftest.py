import os

import pytest
from hypothesis import settings

from tests.sandbox import REPOSITORY, Project, Session

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--agents", metavar="DIR", help="Run the real agents in this npm prefix.")


@pytest.fixture
def project(tmp_path):
    project = Project(tmp_path.resolve())
    yield project
    for session in project.sessions:
        session.env["PATH"] = "/usr/bin:/bin"
        session.end()


@pytest.fixture
def session(project):
    return Session(project)


@pytest.fixture
def index_env():
    """How this machine reaches its package index."""
    prefixes = ("PIP_", "UV_", "SSL_CERT", "REQUESTS_CA")
    env = {k: v for k, v in os.environ.items() if k.startswith(prefixes) or "proxy" in k.lower()}
    return {"UV_CACHE_DIR": str(REPOSITORY / ".venv/uv-cache")} | env
