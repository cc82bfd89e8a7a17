package dev.troupe.storage.scan;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import org.xerial.snappy.Snappy;

/** The codecs that several formats use. Each expands {@code length} bytes into at most {@code room}, and returns how many they became. */
public final class Codecs {
    private Codecs() {}

    public static int zstd(byte[] source, int from, int length, byte[] target, int at, int room) {
        return (int) Zstd.decompressByteArray(target, at, room, source, from, length);
    }

    public static int snappy(byte[] source, int from, int length, byte[] target, int at, int room) throws IOException {
        if (Integer.compareUnsigned(Snappy.uncompressedLength(source, from, length), room) > 0) {
            // The native library would write past the end of the array.
            throw new IOException("The chunk expands to more than " + room + " bytes");
        }
        return Snappy.uncompress(source, from, length, target, at);
    }
}
