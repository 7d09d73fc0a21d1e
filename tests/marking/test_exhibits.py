"""A marker sees all that was handed in."""

import base64
import io
import json

import pytest
from PIL import Image

from tests.gradebook.made_up import zipped

YAML = """
questions:
  first: {kind: number, prompt: One., answer: 1}
  why: {kind: written, prompt: Why so.}
  how: {kind: written, prompt: How so.}
"""


@pytest.fixture(scope="module")
def essays(tmp_path_factory, write_files):
    return write_files(tmp_path_factory.mktemp("essays"), {"assignment.yaml": YAML})


def picture(colour, form="PNG", **options):
    Image.new("RGB", (40, 30), colour).save(data := io.BytesIO(), form, **options)
    return data.getvalue()


def colours(verdict):
    """Which of red, green and blue each picture is."""
    images = (Image.open(io.BytesIO(base64.b64decode(one.png))).convert("RGB") for one in verdict.pictures)
    return ["RGB"[max(range(3), key=image.getpixel((5, 5)).__getitem__)] for image in images]


def with_cell(text, **more):
    cells = [{"cell_type": "code", "source": "first = 1"}, {"cell_type": "markdown", "source": text, **more}]
    return json.dumps({"cells": cells})


def attachment(colour):
    data = {"a.png": {"image/png": base64.b64encode(picture(colour)).decode()}}
    return {"a.ipynb": with_cell("Answer: why\n![](attachment:a.png)", attachments=data)}


RED = base64.b64encode(picture("red", "JPEG")).decode()
FOR_ONE_QUESTION = {
    "attachment": attachment("red"),
    "embedded": {"a.ipynb": with_cell(f"Answer: why\n![](data:image/jpeg;base64,{RED})")},
    "under its heading": {"a.ipynb": with_cell(f"## 2. `why`\n<img src='data:image/jpeg;base64,{RED}'>")},
    "linked": {
        "a.ipynb": with_cell("Answer: why\n![](img/My%20scan.JPG)"),
        "img/My scan.JPG": picture("red", "JPEG"),
    },
    "named after it": {"a.py": "first = 1", "q2_why.png": picture("red")},
}


@pytest.mark.parametrize("way", FOR_ONE_QUESTION)
def test_a_picture_goes_to_the_question_that_it_answers(mark, essays, way):
    first, why, how = mark(essays, FOR_ONE_QUESTION[way]).questions
    assert (why.status, colours(why)) == ("review", ["R"])
    assert (first.status, how.status, how.pictures) == ("correct", "missing", ())


def test_the_same_words_with_different_pictures_are_never_one_group(mark, essays):
    red, again, blue = (
        mark(essays, attachment(colour)).questions[1].digest for colour in ("red", "red", "blue")
    )
    assert red == again != blue


def test_a_pdf_is_shown_with_each_answer_that_it_may_hold(mark, essays):
    scan = picture("red", "PDF", save_all=True, append_images=[Image.new("RGB", (40, 30), "blue")])
    first, why, how = mark(essays, {"a.py": "first = 7\nwhy = 'See the scan.'", "scan.pdf": scan}).questions
    assert (first.status, first.pictures) == ("incorrect", ())
    assert [(one.status, colours(one)) for one in (why, how)] == [("review", ["R", "B"])] * 2
    assert [colours(one) for one in mark(essays, {"scan.pdf": scan}).questions] == [["R", "B"]] * 3


DOCX = zipped({"word/document.xml": "<w:d xmlns:w='w'><w:p><w:t>It is </w:t><w:t>convex.</w:t></w:p></w:d>"})


@pytest.mark.parametrize("essay", [{"essay.md": "It is convex."}, {"Essay.docx": DOCX}])
def test_an_essay_in_a_second_file_is_shown(mark, essays, essay):
    why = mark(essays, {"a.py": "first = 1", **essay}).questions[1]
    assert why.status == "review" and "It is convex." in why.answer.text


def test_data_is_no_essay(mark, essays):
    files = {"a.py": "first = len(open('words.txt').read())", "words.txt": "a", "numbers.txt": "1, 2, 3"}
    assert mark(essays, files).questions[1].status == "missing"


@pytest.mark.parametrize("file", [{"scan.pdf": "%PDF-1.7 cut"}, {"photo.png": picture("red")[:50]}])
def test_a_file_that_cannot_be_shown_is_named_and_is_no_final_zero(mark, essays, file):
    why = mark(essays, {"a.py": "first = 1", **file}).questions[1]
    assert (why.status, why.digest) == ("review", "")
    assert any(one.code == "not-shown" and min(file) in one.message for one in why.findings)
