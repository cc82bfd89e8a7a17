package dev.troupe.storage.orc.stream;

import dev.troupe.storage.scan.Codecs;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.orc.CompressionCodec;
import org.apache.orc.CompressionKind;
import org.apache.orc.impl.OrcCodecPool;

/** How a file's streams are compressed: in chunks that each expand to at most {@code chunkBytes}. */
public record Compression(CompressionKind kind, int chunkBytes) {
    boolean isChunked() {
        return kind != CompressionKind.NONE;
    }

    /** Expands the {@code length} bytes at {@code from} into {@code target}, and returns how many they became. */
    int expand(byte[] chunk, int from, int length, byte[] target, int at) throws IOException {
        if (kind == CompressionKind.ZSTD) {
            // Called directly: the codec pool would load ORC's writer, and Hadoop with it.
            return Codecs.zstd(chunk, from, length, target, at, chunkBytes);
        }
        if (kind == CompressionKind.SNAPPY) {
            return Codecs.snappy(chunk, from, length, target, at, chunkBytes);
        }
        CompressionCodec codec = OrcCodecPool.getCodec(kind);
        try {
            // Not slices: some of the codecs count from the start of the array whatever the buffer's offset.
            ByteBuffer expanded = ByteBuffer.wrap(target, at, chunkBytes);
            codec.decompress(ByteBuffer.wrap(chunk, from, length), expanded);
            return expanded.limit() - at;
        } finally {
            OrcCodecPool.returnCodec(kind, codec);
        }
    }
}
