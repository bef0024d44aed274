from hypothesis import strategies as st

from danish.engine import OPTIONS, RANKS, Power, Rules

rule_sets = st.fixed_dictionaries(
    {"powers": st.dictionaries(st.sampled_from(RANKS), st.sampled_from(Power))}
    | {name: st.sampled_from(option.values) for name, option in OPTIONS.items()}
).map(Rules.from_json)
