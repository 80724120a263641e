from enum import Enum


class Sort(Enum):
    newest = "created_at DESC, id DESC"
    oldest = "created_at, id"
    largest = "total_cents DESC, id"


def parse_sort(name):
    """Unknown and missing names get the default order."""
    return Sort.__members__.get(name, Sort.newest)
