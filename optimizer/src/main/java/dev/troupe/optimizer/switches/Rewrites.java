package dev.troupe.optimizer.switches;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The rewrites that one plan may get, and those that it got. */
public final class Rewrites {
    private final Switches switches;
    private final Set<String> applied = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    public Rewrites(Switches switches) {
        this.switches = switches;
    }

    public Switches switches() {
        return switches;
    }

    public boolean allows(Named rewrite) {
        return switches.allows(rewrite);
    }

    public void record(Named rewrite) {
        applied.add(rewrite.name());
    }

    /** For a rewrite that has found something to change: whether it may, which is then recorded. */
    public boolean admit(Named rewrite) {
        boolean allowed = allows(rewrite);
        if (allowed) {
            record(rewrite);
        }
        return allowed;
    }

    /** In alphabetical order. */
    public List<String> applied() {
        return List.copyOf(applied);
    }
}
