package dev.troupe.storage.text;

import dev.troupe.storage.store.ByteSource;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.store.Locations;
import dev.troupe.storage.table.FileIdentity;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The characters of a stretch of a file. Unlike a {@code Reader}, it tells how far it came before bytes that it cannot decode. */
final class Characters implements AutoCloseable {
    static final int READ_BYTES = 1 << 16;
    private static final Pattern OTHER_COMPRESSION = Pattern.compile("(?is).*\\.(bz2|zip|zst|xz|lz4|snappy|deflate)");

    private final FileIdentity file;
    private final Stretch stretch;
    private final ByteSource source;
    private final CharsetDecoder decoder;
    private final ByteBuffer bytes;
    private @Nullable InputStream stream;
    private long bytesRead;
    private boolean exhausted;
    private boolean ended;
    private boolean undecodable;

    Characters(FileStore store, Stretch stretch, Charset encoding) {
        this.stretch = stretch;
        file = stretch.file();
        source = store.open(file);
        decoder = encoding.newDecoder();
        bytes = ByteBuffer.allocate(isCompressed(file) ? READ_BYTES : Math.clamp(stretch.length() + 1, 16, READ_BYTES))
                .limit(0);
    }

    static boolean isCompressed(FileIdentity file) {
        return file.path().toLowerCase(Locale.ROOT).endsWith(".gz");
    }

    /** Fills the range, but for half a surrogate pair, unless the text has {@link #ended} or is {@link #undecodable}. */
    int read(char[] target, int from, int length) {
        CharBuffer chars = CharBuffer.wrap(target, from, length);
        while (!ended && !undecodable) {
            CoderResult result = decoder.decode(bytes, chars, exhausted);
            if (result.isOverflow()) {
                break;
            }
            undecodable = result.isError();
            ended = exhausted && !undecodable;
            if (!exhausted && !undecodable) {
                refill();
            }
        }
        if (ended) {
            source.checkUnchanged();
        }
        return chars.position() - from;
    }

    /** How many of the characters read so far can be cut: a carriage return waits for the line feed that may follow. */
    int settled(char[] text, int length) {
        return !ended && length > 0 && text[length - 1] == '\r' ? length - 1 : length;
    }

    /** The bytes that some decoded characters took. */
    static int storedLength(char[] text, int from, int to, Charset encoding) {
        return encoding.encode(CharBuffer.wrap(text, from, to - from)).remaining();
    }

    boolean ended() {
        return ended;
    }

    boolean undecodable() {
        return undecodable;
    }

    /** How much of the file, as it is stored, has been taken. */
    long bytesRead() {
        return bytesRead - (isCompressed(file) ? 0 : bytes.remaining());
    }

    @Override
    public void close() {
        try (source) {
            if (stream != null) {
                stream.close();
            }
        } catch (IOException e) {
            throw Locations.readFailure(file.path(), e);
        }
    }

    private void refill() {
        try {
            if (stream == null) {
                if (OTHER_COMPRESSION.matcher(file.path()).matches()) {
                    throw source.failure("of compressed text files, only those in gzip (.gz) can be read", null);
                }
                stream = isCompressed(file) ? new GZIPInputStream(new Stored(), READ_BYTES / 16) : new Stored();
            }
            bytes.compact();
            int count = stream.read(bytes.array(), bytes.position(), bytes.remaining());
            exhausted = count < 0;
            bytes.position(bytes.position() + Math.max(0, count)).flip();
        } catch (IOException e) {
            throw source.corrupt(Objects.requireNonNullElse(e.getMessage(), "it ends early"));
        }
    }

    private final class Stored extends InputStream {
        @Override
        public int read(byte[] target, int offset, int length) {
            int count = Math.min(length, available());
            if (count == 0) {
                return length == 0 ? 0 : -1;
            }
            source.read(stretch.from() + bytesRead, target, offset, count);
            bytesRead += count;
            return count;
        }

        @Override
        public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
        }

        @Override
        public int available() {
            return Math.clamp(stretch.length() - bytesRead, 0, Integer.MAX_VALUE);
        }
    }
}
