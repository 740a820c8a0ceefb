from tests.promises import broken, interface, promised, stored


def test_every_exported_name_command_flag_and_json_key_is_still_there(tmp_path):
    assert broken(promised("interface")["names"], interface(tmp_path)) == []


def test_every_name_that_a_users_file_can_hold_is_still_known():
    """To rename one, add a migration to `files/migrations.py`, and then run `python -m tests.promises`."""
    assert broken(promised("stored")["names"], stored()) == []


def test_a_rename_breaks_a_promise_and_an_addition_does_not():
    old = {"steps": ["charge"]}
    assert broken(old, {"steps": {"charge", "rally"}, "scripts": {"fleet"}}) == []
    assert broken(old, {"steps": {"assault"}}) == broken(old, {}) == ["steps: charge"]
