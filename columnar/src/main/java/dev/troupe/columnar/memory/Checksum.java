package dev.troupe.columnar.memory;

import java.util.zip.CRC32C;

/** What guards a block on disk and on the network. */
public final class Checksum {
    private Checksum() {}

    public static int of(byte[] bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }
}
