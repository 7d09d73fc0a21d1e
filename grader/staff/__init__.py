"""The instructor's jobs: grade a class, verify, release, start a course."""
