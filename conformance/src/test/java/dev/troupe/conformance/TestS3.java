package dev.troupe.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.URI;
import java.util.UUID;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** The server on loopback that {@code scripts/with-s3} starts. Without it, a test that asks is skipped. */
final class TestS3 {
    private TestS3() {}

    static String endpoint() {
        String endpoint = System.getenv("TROUPE_TEST_S3");
        assumeTrue(endpoint != null, "No S3 server. Run: scripts/with-s3 mvn verify");
        assertThat(endpoint).startsWith("http://127.0.0.1:");
        // These come first in the SDK's chain, so no real account is ever used.
        System.setProperty("aws.accessKeyId", "test-key");
        System.setProperty("aws.secretAccessKey", "test-secret");
        System.setProperty("aws.disableEc2Metadata", "true");
        return endpoint;
    }

    /** The URL of an empty bucket. */
    static String newBucket() {
        String name = "test-" + UUID.randomUUID();
        try (S3Client client = S3Client.builder()
                .endpointOverride(URI.create(endpoint()))
                .region(Region.US_EAST_1)
                .forcePathStyle(true)
                .httpClientBuilder(UrlConnectionHttpClient.builder())
                .build()) {
            client.createBucket(request -> request.bucket(name));
        }
        return "s3://" + name;
    }
}
