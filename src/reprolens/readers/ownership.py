from reprolens.sources.listing import Listing


def own_files(listing: Listing) -> list[str]:
    return list(listing.files)
