from host.speech.echo.trust import UNCLEAR_PROBES, EchoState, Trust


def clean_probes_until_proven(trust):
    count = 0
    while not trust.proven:
        trust.clean()
        count += 1
    return count


def test_each_leak_doubles_the_proof_that_is_needed_up_to_a_limit():
    trust, needed = Trust(), []
    trust.new_echo()
    for _ in range(5):
        needed.append(clean_probes_until_proven(trust))
        assert trust.state is EchoState.CANCELLED
        trust.leak()
    assert needed == [3, 6, 12, 24, 24]


def test_a_new_echo_or_lasting_doubt_ends_the_trust():
    trust = Trust()
    clean_probes_until_proven(trust)
    assert trust.state is EchoState.ABSENT
    trust.new_echo()
    assert trust.state is EchoState.LEARNING
    clean_probes_until_proven(trust)
    for _ in range(UNCLEAR_PROBES):
        assert trust.proven
        trust.unclear()
    assert trust.state is EchoState.LEARNING
