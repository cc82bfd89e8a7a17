package dev.troupe.shuffle;

import com.typesafe.config.Config;

/** The values under {@code troupe.internal.shuffle}. Sizes are in bytes. */
record Limits(int chunk, long peerCredit, long window, int downloads) {
    static Limits from(Config config) {
        Config shuffle = config.getConfig("troupe.internal.shuffle");
        return new Limits(
                Math.toIntExact(shuffle.getBytes("chunk-size")),
                shuffle.getBytes("peer-credit"),
                shuffle.getBytes("window"),
                shuffle.getInt("downloads"));
    }
}
