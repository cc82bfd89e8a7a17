package dev.troupe.config;

import java.util.Locale;

/** How the matching rows of a join are brought to one node: the values of {@link Setting#JOIN_STRATEGY}. */
public enum JoinStrategy {
    /** Whichever is estimated to cost least. */
    AUTO,
    /** Nothing moves, since both sides are bucketed alike. */
    COLOCATE,
    /** One side is sent to the owners of the other side's buckets. */
    BUCKET_SHUFFLE,
    /** One side is copied to every node. */
    BROADCAST,
    /** Both sides are hashed on the join keys. */
    SHUFFLE;

    static JoinStrategy named(String name) {
        return valueOf(name.toUpperCase(Locale.ROOT).replace('-', '_'));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
