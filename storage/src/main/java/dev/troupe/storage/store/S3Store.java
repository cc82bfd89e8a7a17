package dev.troupe.storage.store;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.storage.table.FileIdentity;
import java.net.URI;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Amazon S3, or a server that speaks its protocol. Credentials and retries are the SDK's standard ones. */
final class S3Store implements FileStore {
    static final int NOT_FOUND = 404;
    static final int PRECONDITION_FAILED = 412;
    private static final int CONFLICT = 409;
    private static final int MOST_CONFLICTS = 8;
    private static final String WRITER = "troupe-writer";

    /** A path as S3 names it. */
    record Address(String bucket, String key) {
        static Address of(String path) {
            String[] parts = path.substring(Locations.S3.length()).split("/", 2);
            return new Address(parts[0], parts.length > 1 ? parts[1] : "");
        }

        String prefix() {
            return key.isEmpty() ? "" : key + "/";
        }

        String pathOf(String otherKey) {
            return Locations.S3 + bucket + "/" + otherKey;
        }
    }

    private final S3Client client;

    /** An empty {@code endpoint} or {@code region} is looked up in the SDK's standard places. */
    S3Store(String endpoint, String region) {
        S3ClientBuilder builder = S3Client.builder().httpClientBuilder(UrlConnectionHttpClient.builder());
        try {
            if (!endpoint.isEmpty()) {
                // Other servers seldom have a host name for each bucket, a region, or Amazon's newer checksums.
                builder.endpointOverride(URI.create(endpoint))
                        .forcePathStyle(true)
                        .region(Region.US_EAST_1)
                        .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED);
            }
            if (!region.isEmpty()) {
                builder.region(Region.of(region));
            }
            client = builder.build();
        } catch (RuntimeException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_SETTING_VALUE,
                    "S3 cannot be used: %s. See troupe.s3.endpoint, which is a URL, and troupe.s3.region."
                            .formatted(e.getMessage()),
                    Origin.UNKNOWN,
                    e);
        }
    }

    @Override
    public Optional<FileIdentity> find(String path) {
        return head(path).map(head -> identity(path, head.contentLength(), head.lastModified(), head.eTag()));
    }

    @Override
    public boolean isDirectory(String path) {
        Address address = Address.of(path);
        try {
            return !client.listObjectsV2(request -> request.bucket(address.bucket())
                                    .prefix(address.prefix())
                                    .maxKeys(1))
                            .contents()
                            .isEmpty()
                    || address.key().isEmpty();
        } catch (SdkException e) {
            throw Locations.readFailure(path, e);
        }
    }

    @Override
    public Listing list(String directory) {
        return list(directory, "/");
    }

    @Override
    public List<FileIdentity> listTree(String directory) {
        return list(directory, null).files();
    }

    @Override
    public ByteSource open(FileIdentity file) {
        return new S3Source(client, file);
    }

    @Override
    public NewFile create(String path) {
        return new S3Upload(client, path);
    }

    @Override
    public boolean createIfAbsent(String path, byte[] content) {
        Address address = Address.of(path);
        String writer = UUID.randomUUID().toString();
        for (int attempt = 1; ; attempt++) {
            try {
                client.putObject(
                        request -> request.bucket(address.bucket())
                                .key(address.key())
                                .ifNoneMatch("*")
                                .metadata(Map.of(WRITER, writer)),
                        RequestBody.fromBytes(content));
                return true;
            } catch (SdkException e) {
                if (status(e) == PRECONDITION_FAILED) {
                    // The SDK repeats a request whose answer was lost, so the name may have been taken by this very
                    // call.
                    return head(path)
                            .filter(head -> head.metadata().containsValue(writer))
                            .isPresent();
                }
                if (status(e) != CONFLICT || attempt == MOST_CONFLICTS) {
                    throw Locations.writeFailure(path, e);
                }
            }
        }
    }

    @Override
    public void delete(String path) {
        Address address = Address.of(path);
        try {
            client.deleteObject(request -> request.bucket(address.bucket()).key(address.key()));
        } catch (SdkException e) {
            throw Locations.writeFailure(path, e);
        }
    }

    @Override
    public void deleteTree(String directory) {
        listTree(directory).parallelStream().forEach(file -> delete(file.path()));
    }

    @Override
    public void close() {
        client.close();
    }

    /** The HTTP status of a failure, or 0 if the server gave none. */
    static int status(SdkException failure) {
        return failure instanceof S3Exception answered ? answered.statusCode() : 0;
    }

    private Optional<HeadObjectResponse> head(String path) {
        Address address = Address.of(path);
        try {
            return address.key().isEmpty()
                    ? Optional.empty()
                    // Some servers answer for a directory as if it were an object.
                    : Optional.of(client.headObject(
                                    request -> request.bucket(address.bucket()).key(address.key())))
                            .filter(head -> head.contentLength() > 0 || !isDirectory(path));
        } catch (SdkException e) {
            if (status(e) == NOT_FOUND) {
                return Optional.empty();
            }
            throw Locations.readFailure(path, e);
        }
    }

    private Listing list(String directory, @Nullable String delimiter) {
        Address address = Address.of(directory);
        List<FileIdentity> files = new ArrayList<>();
        List<String> directories = new ArrayList<>();
        try {
            for (ListObjectsV2Response page : client.listObjectsV2Paginator(request ->
                    request.bucket(address.bucket()).prefix(address.prefix()).delimiter(delimiter))) {
                page.contents().stream()
                        .filter(object -> !object.key().endsWith("/"))
                        .forEach(object -> files.add(identity(
                                address.pathOf(object.key()), object.size(), object.lastModified(), object.eTag())));
                page.commonPrefixes()
                        .forEach(common -> directories.add(address.pathOf(
                                common.prefix().substring(0, common.prefix().length() - 1))));
            }
        } catch (SdkException e) {
            throw Locations.readFailure(directory, e);
        }
        return new Listing(files, directories);
    }

    /** In whole seconds, since only a listing gives more. */
    private static FileIdentity identity(String path, long length, Instant modified, @Nullable String tag) {
        return new FileIdentity(
                path, length, TimeUnit.SECONDS.toNanos(modified.getEpochSecond()), Objects.requireNonNullElse(tag, ""));
    }
}
