package dev.troupe.shuffle;

import com.typesafe.config.Config;

/** The sizes under {@code troupe.internal.shuffle}, in bytes. */
record Limits(int chunk, long peerCredit, long window) {
    static Limits from(Config config) {
        Config shuffle = config.getConfig("troupe.internal.shuffle");
        return new Limits(
                Math.toIntExact(shuffle.getBytes("chunk-size")),
                shuffle.getBytes("peer-credit"),
                shuffle.getBytes("window"));
    }
}
