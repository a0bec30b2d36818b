import re

from tests.support.needs import ROOT


def test_the_manual_s_python_example_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs" / "extracting.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", page, re.S)
    names = {}
    exec(example, names)
    assert "year" in names["frame"].columns
