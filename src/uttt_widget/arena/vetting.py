"""Loading each entrant once before the games, to learn what to skip and who cannot play."""

from dataclasses import replace

from .entering.entrants import Entrant
from .faults import Fault
from .hosting.host import Stuck
from .hosting.performer import Survey
from .hosting.pool import Event, HostPool, pool_for

MOST_STUCK = 5  # statements of one notebook; each costs load_seconds
MOST_NOTES = 30


def vet(event: Event, entrant: Entrant) -> Entrant:
    """Return the entrant, with what loading it showed."""
    if isinstance(entrant.source, str):
        return replace(entrant, needs_engine=entrant.source.startswith("expert"))
    with pool_for(event) as pool:
        while True:
            try:
                survey = _survey(pool, entrant)
                break
            except Stuck as stuck:
                if not stuck.statement.may_fail or len(entrant.left_out) == MOST_STUCK:
                    return replace(entrant, problem=stuck.reason)
                note = f"Skipped {stuck.statement.words}. {stuck.what}"
                entrant = _without(entrant, [stuck.statement.number])
                entrant = replace(entrant, skipped=(*entrant.skipped, note))
            except Fault as fault:
                return replace(entrant, problem=fault.reason)
        if survey.slow and _is_the_same_agent(pool, _without(entrant, survey.slow), survey):
            entrant = _without(entrant, survey.slow)  # experiments, which every load would repeat
    notes = [*entrant.skipped, *survey.skipped]
    rest = [f"Skipped {len(notes) - MOST_NOTES} more."] if len(notes) > MOST_NOTES else []
    return replace(entrant, skipped=(*notes[:MOST_NOTES], *rest), needs_engine=survey.needs_engine)


def _survey(pool: HostPool, entrant: Entrant) -> Survey:
    with pool.host(entrant) as host:
        return host.survey()


def _without(entrant: Entrant, statements: list[int]) -> Entrant:
    return replace(entrant, left_out=entrant.left_out.union(statements))


def _is_the_same_agent(pool: HostPool, entrant: Entrant, survey: Survey) -> bool:
    try:
        return _survey(pool, entrant).fingerprint == survey.fingerprint
    except Fault:
        return False
