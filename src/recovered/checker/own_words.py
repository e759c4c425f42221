class OwnWords:
    def __init__(self, b):
        pass

    def includes(self, s, p):
        return False


def is_stock(s):
    return False
