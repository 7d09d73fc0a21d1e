import tempfile
from pathlib import Path

from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.course.files import YamlFile
from grader.foreign.draft import Draft


@settings(max_examples=150)
@given(st.text(" \t\n\r#:-.'\"\\|>~01eTrué\u2028", max_size=12))
@example("1e5")
@example("tRUE")
@example("\tx\n y \n")
def test_any_text_comes_back_from_the_yaml_as_it_was(text):
    with tempfile.TemporaryDirectory() as folder:
        Draft("name", questions={text: {"cell": text}}).write(Path(folder))
        assert YamlFile(Path(folder, "assignment.yaml")).data["questions"] == {text: {"cell": text}}
