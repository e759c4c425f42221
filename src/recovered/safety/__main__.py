"""`python -m recovered.safety` fetches the screen's model ahead of first use, and checks it."""

import sys

from recovered.safety.classifier import load_classifier
from recovered.safety.settings import SafetySettings

if __name__ == "__main__":
    sys.exit(load_classifier(SafetySettings.load()).notice)
