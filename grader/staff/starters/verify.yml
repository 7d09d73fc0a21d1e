name: Verify the assignments

on: [push, pull_request]

jobs:
  verify:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - run: grader verify
        env:
          # Optional. With the content of .secret here, CI tries the very variants and cases that students get.
          MARGINALIA_SECRET: ${{ secrets.MARGINALIA_SECRET }}
