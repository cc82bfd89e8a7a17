package dev.troupe.storage.store;

import dev.troupe.storage.table.FileIdentity;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Ranged reads of one version of an object. A request costs far more than its bytes, so each fetches a window that also
 * serves the reads after it, and a reader that runs off the end of a window gets a larger one.
 */
final class S3Source implements ByteSource {
    private static final int SMALLEST_WINDOW = 1 << 18;
    private static final int LARGEST_WINDOW = 1 << 22;
    private static final int MOST_BYTES_KEPT = 1 << 23;

    private final S3Client client;
    private final FileIdentity file;
    /** By position; the least recently used comes first. */
    private final SequencedMap<Long, byte[]> windows = new LinkedHashMap<>();

    private long bytesKept;

    S3Source(S3Client client, FileIdentity file) {
        this.client = client;
        this.file = file;
    }

    @Override
    public String name() {
        return file.path();
    }

    @Override
    public void read(long position, byte[] target, int offset, int length) {
        if (position < 0 || position + length > file.length()) {
            throw corrupt("a part lies beyond its end");
        }
        for (int done = 0; done < length; ) {
            long start = windowOf(position + done, length - done);
            byte[] window = Objects.requireNonNull(windows.remove(start));
            windows.put(start, window);
            int from = (int) (position + done - start);
            int count = Math.min(length - done, window.length - from);
            System.arraycopy(window, from, target, offset + done, count);
            done += count;
            while (bytesKept > MOST_BYTES_KEPT) {
                bytesKept -= windows.pollFirstEntry().getValue().length;
            }
        }
    }

    /** Each request has named the version. */
    @Override
    public void checkUnchanged() {}

    @Override
    public void close() {
        windows.clear();
        bytesKept = 0;
    }

    /** The start of a window that holds {@code position}, fetched if need be. */
    private long windowOf(long position, int wanted) {
        int size = Math.clamp(wanted, SMALLEST_WINDOW, LARGEST_WINDOW);
        for (Map.Entry<Long, byte[]> window : windows.entrySet()) {
            long end = window.getKey() + window.getValue().length;
            if (position >= window.getKey() && position < end) {
                return window.getKey();
            } else if (position == end) {
                size = Math.clamp(2L * window.getValue().length, size, LARGEST_WINDOW);
            }
        }
        // At the end of a file the window reaches back, where a footer's other parts lie.
        long start = Math.max(0, Math.min(position, file.length() - SMALLEST_WINDOW));
        byte[] fetched = fetch(start, (int) Math.min(size, file.length() - start));
        byte[] replaced = windows.put(start, fetched);
        bytesKept += fetched.length - (replaced == null ? 0 : replaced.length);
        return start;
    }

    private byte[] fetch(long start, int length) {
        S3Store.Address address = S3Store.Address.of(file.path());
        try {
            byte[] bytes = client.getObjectAsBytes(request -> request.bucket(address.bucket())
                            .key(address.key())
                            .range("bytes=" + start + "-" + (start + length - 1))
                            .ifMatch(file.isImmutable() ? null : file.key()))
                    .asByteArrayUnsafe();
            if (bytes.length != length) {
                throw changed(null);
            }
            return bytes;
        } catch (SdkException e) {
            throw switch (S3Store.status(e)) {
                case S3Store.NOT_FOUND -> removed(e);
                case S3Store.PRECONDITION_FAILED -> changed(e);
                default -> failure(e.toString(), e);
            };
        }
    }
}
