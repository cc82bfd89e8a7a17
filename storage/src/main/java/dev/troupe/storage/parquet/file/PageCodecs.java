package dev.troupe.storage.parquet.file;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.decoder.BrotliInputStream;
import com.github.luben.zstd.Zstd;
import dev.troupe.storage.scan.Codecs;
import io.airlift.compress.Decompressor;
import io.airlift.compress.MalformedInputException;
import io.airlift.compress.lz4.Lz4Compressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.lzo.LzoDecompressor;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.xerial.snappy.Snappy;

/** Compresses and expands pages. */
public final class PageCodecs {
    private static final int ZSTD_LEVEL = 3;
    private static final int STREAM_BUFFER = 1 << 14;

    private PageCodecs() {}

    /** Expands {@code length} bytes into at most {@code room}, and returns how many they became. Bad bytes cause any kind of exception. */
    public static int expand(
            CompressionCodec codec, byte[] source, int from, int length, byte[] target, int at, int room)
            throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> {
                System.arraycopy(source, from, target, at, Math.min(length, room));
                yield length;
            }
            case ZSTD -> Codecs.zstd(source, from, length, target, at, room);
            case SNAPPY -> Codecs.snappy(source, from, length, target, at, room);
            case GZIP ->
                drain(
                        new GZIPInputStream(new ByteArrayInputStream(source, from, length), STREAM_BUFFER),
                        target,
                        at,
                        room);
            case BROTLI -> {
                if (!Brotli4jLoader.isAvailable()) {
                    throw new IOException("Brotli's native library is missing");
                }
                yield drain(new BrotliInputStream(new ByteArrayInputStream(source, from, length)), target, at, room);
            }
            case LZ4_RAW -> new Lz4Decompressor().decompress(source, from, length, target, at, room);
            case LZO -> framed(new LzoDecompressor(), source, from, length, target, at, room);
            case LZ4 -> {
                try {
                    yield framed(new Lz4Decompressor(), source, from, length, target, at, room);
                } catch (IOException | MalformedInputException _) {
                    // Arrow once wrote bare blocks under the name that Hadoop uses for its frames.
                    yield expand(CompressionCodec.LZ4_RAW, source, from, length, target, at, room);
                }
            }
        };
    }

    /** The most that {@code length} bytes become under any codec. */
    public static int mostCompressed(int length) {
        return 64 + length + length / 5;
    }

    /** Returns how many bytes it put in {@code target}, which has room for {@link #mostCompressed}. */
    public static int compress(CompressionCodec codec, byte[] source, int length, byte[] target) throws IOException {
        return switch (codec) {
            case UNCOMPRESSED -> {
                System.arraycopy(source, 0, target, 0, length);
                yield length;
            }
            case ZSTD -> (int) Zstd.compressByteArray(target, 0, target.length, source, 0, length, ZSTD_LEVEL);
            case SNAPPY -> Snappy.compress(source, 0, length, target, 0);
            case LZ4_RAW -> new Lz4Compressor().compress(source, 0, length, target, 0, target.length);
            case GZIP -> {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                try (OutputStream out = new GZIPOutputStream(bytes, STREAM_BUFFER)) {
                    out.write(source, 0, length);
                }
                yield compress(CompressionCodec.UNCOMPRESSED, bytes.toByteArray(), bytes.size(), target);
            }
            case BROTLI, LZ4, LZO -> throw new IllegalArgumentException(codec + " is only read");
        };
    }

    private static int drain(InputStream stream, byte[] target, int at, int room) throws IOException {
        try (stream) {
            return stream.readNBytes(target, at, room);
        }
    }

    /** Hadoop's frames: an expanded length, then blocks that each follow their own length. */
    private static int framed(Decompressor blocks, byte[] source, int from, int length, byte[] target, int at, int room)
            throws IOException {
        ByteBuffer in = ByteBuffer.wrap(source, from, length);
        int done = 0;
        while (in.hasRemaining()) {
            int end = done + frameLength(in, room - done);
            while (done < end) {
                int block = frameLength(in, in.remaining() - Integer.BYTES);
                done += blocks.decompress(source, in.position(), block, target, at + done, end - done);
                in.position(in.position() + block);
            }
        }
        return done;
    }

    private static int frameLength(ByteBuffer in, int most) throws IOException {
        int length = in.remaining() < Integer.BYTES ? -1 : in.getInt();
        if (length < 0 || length > most) {
            throw new IOException("A frame has an impossible length");
        }
        return length;
    }
}
