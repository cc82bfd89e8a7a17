package dev.troupe.cluster;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;

/**
 * The folder of a cluster's secrets, which only its owner can enter. Every node has a copy of it, and a client needs
 * only the token and the certificate.
 */
public final class Credentials {
    private static final int TOKEN_BYTES = 32;
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    private final Path folder;

    /** The folder that {@link Setting#CREDENTIALS} names. Nothing is read or created yet. */
    public Credentials(Settings settings) {
        folder = Path.of(settings.get(Setting.CREDENTIALS)).toAbsolutePath();
    }

    /**
     * For a node: creates what is missing, unless it is to join nodes on other machines, which would not accept that. Of
     * several nodes that start at once, one creates each file and the others read it.
     */
    public static Credentials ofNode(Settings settings) {
        Credentials credentials = new Credentials(settings);
        boolean joinsOtherMachines = ActorSystems.seeds(settings).stream()
                .anyMatch(seed -> !Hosts.resolve(seed.getHost().orElseThrow(), Setting.NODE_SEEDS.key())
                        .isLoopbackAddress());
        if (joinsOtherMachines
                && (Files.notExists(credentials.keyFile()) || Files.notExists(credentials.tokenFile()))) {
            throw new TroupeException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "To join a cluster, this node needs its credentials. Copy the first node's folder to %s, or name the copy in %s."
                            .formatted(credentials.folder, Setting.CREDENTIALS.key()));
        }
        try {
            credentials.complete();
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_WRITE_FILE,
                    "The credentials in %s cannot be created: %s".formatted(credentials.folder, e),
                    Origin.UNKNOWN,
                    e);
        }
        return credentials;
    }

    public Path folder() {
        return folder;
    }

    /** The public certificate, in PEM. */
    public Path certificateFile() {
        return folder.resolve("certificate.pem");
    }

    /** The gateway's token. */
    public String token() {
        Path file = tokenFile();
        try {
            String token = Files.readString(file).strip();
            if (token.isEmpty()) {
                throw new TroupeException(
                        ErrorCode.AUTHENTICATION_FAILED,
                        "The token %s is empty. Delete it, and a node creates a new one.".formatted(file));
            }
            return token;
        } catch (NoSuchFileException _) {
            throw new TroupeException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "No token was given, and there is none at %s. Put the cluster's in TROUPE_TOKEN, or set %s as the node has it."
                            .formatted(file, Setting.CREDENTIALS.key()));
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "The token %s cannot be read: %s".formatted(file, e),
                    Origin.UNKNOWN,
                    e);
        }
    }

    /** The key with which a node proves that it belongs to the cluster. */
    public ClusterKey key() {
        return ClusterKey.read(keyFile());
    }

    private Path tokenFile() {
        return folder.resolve("token");
    }

    private Path keyFile() {
        return folder.resolve("key.p12");
    }

    private void complete() throws IOException {
        createFolder();
        if (Files.notExists(tokenFile())) {
            byte[] secret = new byte[TOKEN_BYTES];
            new SecureRandom().nextBytes(secret);
            publish(tokenFile(), (HexFormat.of().formatHex(secret) + "\n").getBytes(StandardCharsets.UTF_8));
        }
        if (Files.notExists(keyFile())) {
            publish(keyFile(), ClusterKey.generate().pkcs12());
        }
        if (Files.notExists(certificateFile())) {
            publish(certificateFile(), key().certificatePem().getBytes(StandardCharsets.UTF_8));
        }
    }

    private void createFolder() throws IOException {
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(folder);
            return;
        }
        Files.createDirectories(folder, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
        if (!OWNER_ONLY.containsAll(Files.getPosixFilePermissions(folder))) {
            throw new TroupeException(
                    ErrorCode.INVALID_SETTING_VALUE,
                    "Other users have access to %s, where the cluster's credentials are kept. Run `chmod 700` on it, or set %s to another folder."
                            .formatted(folder, Setting.CREDENTIALS.key()));
        }
    }

    /** A temporary file is its owner's alone. Linking it in is atomic, so nobody reads half of it. */
    private void publish(Path file, byte[] content) throws IOException {
        Path draft = Files.createTempFile(folder, "draft", ".new");
        try {
            Files.createLink(file, Files.write(draft, content));
        } catch (FileAlreadyExistsException _) {
            // Another node was first, and its file stands.
        } finally {
            Files.delete(draft);
        }
    }
}
