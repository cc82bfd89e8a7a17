package dev.troupe.runtime.gateway;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import dev.troupe.config.Setting;
import dev.troupe.config.Settings;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Set;

/** The gateway's token, in a folder that only its owner can enter. All nodes and clients of that user share it. */
final class TokenFile {
    private static final int TOKEN_BYTES = 32;
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rwx------");

    private final Path folder;
    private final Path file;

    TokenFile(Settings settings) {
        folder = Path.of(settings.get(Setting.CREDENTIALS)).toAbsolutePath();
        file = folder.resolve("token");
    }

    /** For a node. Of several that start at once, one creates the token and the others read it. */
    String readOrCreate() {
        try {
            createFolder();
            if (Files.notExists(file)) {
                create();
            }
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.FAILED_WRITE_FILE,
                    "The token %s cannot be created: %s".formatted(file, e),
                    Origin.UNKNOWN,
                    e);
        }
        return read();
    }

    String read() {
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
                    "No token was given, and there is none at %s. Give one, or set %s as the node has it."
                            .formatted(file, Setting.CREDENTIALS.key()));
        } catch (IOException e) {
            throw new TroupeException(
                    ErrorCode.AUTHENTICATION_FAILED,
                    "The token %s cannot be read: %s".formatted(file, e),
                    Origin.UNKNOWN,
                    e);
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
                    "Other users have access to %s, where the gateway's token is kept. Run `chmod 700` on it, or set %s to another folder."
                            .formatted(folder, Setting.CREDENTIALS.key()));
        }
    }

    private void create() throws IOException {
        byte[] secret = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(secret);
        // A temporary file is its owner's alone. Linking it in is atomic, so nobody reads half a token.
        Path draft = Files.createTempFile(folder, "token", ".new");
        try {
            Files.createLink(file, Files.writeString(draft, HexFormat.of().formatHex(secret) + "\n"));
        } catch (FileAlreadyExistsException _) {
            // Another node was first, and its token stands.
        } finally {
            Files.delete(draft);
        }
    }
}
