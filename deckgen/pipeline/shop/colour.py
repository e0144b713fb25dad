"""The profile that a shop's PDFs are converted with, and what is wrong with the colour settings."""

from deckgen import limits
from deckgen.export.press.cmyk import Profile, bundled_profile, checked_profile
from deckgen.pipeline.job import Job
from deckgen.problems import BadInput, shown_path

_NEWEST_PROFILE = 2  # PDF 1.4 knows no later ICC version


def press_profile(job: Job) -> Profile | None:
    """None for a shop that takes RGB."""
    shop, place_of = job.deck.print.shop, job.deck.place_of
    if shop.colour == "rgb":
        for key in ("icc_profile", "ink_limit", "rich_black"):
            if f"print.{key}" in job.deck.places:
                message, hint = f"`{key}` does nothing, because the shop's files are RGB", "remove it"
                hint += ", or set `colour: cmyk`" if shop.delivers == "pdf" else ""
                job.problems.warning("unused-setting", message, place_of(f"print.{key}"), hint)
        return None

    if shop.rich_black and sum(shop.rich_black) > shop.ink_limit:
        message = f"the rich black adds up to {sum(shop.rich_black)}%, so it is thinned to the {shop.ink_limit}% limit"
        hint = "check `rich_black` and `ink_limit` against the shop's guidelines"
        job.problems.warning("rich-black-thinned", message, place_of("print.rich_black", "print.ink_limit"), hint)
    if shop.icc_profile is None:
        return bundled_profile()
    name, place = shown_path(shop.icc_profile), place_of("print.icc_profile")
    try:
        profile = checked_profile(job.files.read(shop.icc_profile, limits.PROFILE_BYTES), name)
    except BadInput as error:
        job.problems.extend([error.at(place)])
        return bundled_profile()
    if profile.version > _NEWEST_PROFILE:
        message = f"{name} is an ICC version {profile.version} profile, which a strict PDF/X-1a check refuses"
        job.problems.warning("profile-too-new", message, place, "ask the shop for a version 2 profile")
    return profile
