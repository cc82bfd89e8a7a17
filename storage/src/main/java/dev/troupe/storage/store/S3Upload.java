package dev.troupe.storage.store;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** A new object, sent in parts as it grows, or in one request if it stays small. It appears when it is finished. */
final class S3Upload implements NewFile {
    /** S3's least, and it allows ten thousand parts, so parts grow by this much after each thousand. */
    private static final int PART_BYTES = 5 << 20;

    private final S3Client client;
    private final String path;
    private final S3Store.Address address;
    private final List<CompletedPart> parts = new ArrayList<>();
    private final ByteArrayOutputStream part = new ByteArrayOutputStream();
    private @Nullable String uploadId;
    private long length;

    S3Upload(S3Client client, String path) {
        this.client = client;
        this.path = path;
        address = S3Store.Address.of(path);
    }

    @Override
    public String path() {
        return path;
    }

    @Override
    public OutputStream stream() {
        return new OutputStream() {
            @Override
            public void write(int unit) {
                write(new byte[] {(byte) unit}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int count) {
                part.write(bytes, offset, count);
                length += count;
                if (part.size() >= PART_BYTES * (1 + parts.size() / 1000)) {
                    sendPart();
                }
            }
        };
    }

    @Override
    public long finish() {
        try {
            if (uploadId == null) {
                client.putObject(
                        request -> request.bucket(address.bucket()).key(address.key()),
                        RequestBody.fromBytes(part.toByteArray()));
            } else {
                if (part.size() > 0) {
                    sendPart();
                }
                client.completeMultipartUpload(request -> request.bucket(address.bucket())
                        .key(address.key())
                        .uploadId(uploadId)
                        .multipartUpload(upload -> upload.parts(parts)));
                uploadId = null;
            }
            return length;
        } catch (SdkException e) {
            throw failure(e);
        }
    }

    @Override
    public void close() {
        try {
            if (uploadId != null) {
                client.abortMultipartUpload(request ->
                        request.bucket(address.bucket()).key(address.key()).uploadId(uploadId));
            }
        } catch (SdkException e) {
            LoggerFactory.getLogger(S3Upload.class)
                    .warn("Cannot remove the unfinished upload of {}: {}", path, e.toString());
        }
    }

    private void sendPart() {
        try {
            if (uploadId == null) {
                uploadId = client.createMultipartUpload(
                                request -> request.bucket(address.bucket()).key(address.key()))
                        .uploadId();
            }
            int number = parts.size() + 1;
            String tag = client.uploadPart(
                            request -> request.bucket(address.bucket())
                                    .key(address.key())
                                    .uploadId(uploadId)
                                    .partNumber(number),
                            RequestBody.fromBytes(part.toByteArray()))
                    .eTag();
            parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
            part.reset();
        } catch (SdkException e) {
            throw failure(e);
        }
    }
}
