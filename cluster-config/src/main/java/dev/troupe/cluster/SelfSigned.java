package dev.troupe.cluster;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import javax.security.auth.x500.X500Principal;

/** Writes the certificate of a cluster, in the DER of RFC 5280. The JDK has an API to read one, and none to make one. */
final class SelfSigned {
    private static final int INTEGER = 0x02;
    private static final int BIT_STRING = 0x03;
    private static final int OCTET_STRING = 0x04;
    private static final int OBJECT_ID = 0x06;
    private static final int UTC_TIME = 0x17;
    private static final int GENERALIZED_TIME = 0x18;
    private static final int SEQUENCE = 0x30;
    private static final int DNS_NAME = 0x82;
    private static final int IP_ADDRESS = 0x87;
    private static final int VERSION = 0xa0;
    private static final int EXTENSIONS = 0xa3;

    private static final byte[] VERSION_3 = element(VERSION, element(INTEGER, hex("02")));
    private static final byte[] SERIAL_NUMBER = element(INTEGER, hex("01"));
    private static final byte[] ECDSA_WITH_SHA256 = element(SEQUENCE, element(OBJECT_ID, hex("2a8648ce3d040302")));

    /** From 1970 to the date that stands for no end, so that no machine's clock matters. */
    private static final byte[] ALWAYS = element(
            SEQUENCE, element(UTC_TIME, ascii("700101000000Z")), element(GENERALIZED_TIME, ascii("99991231235959Z")));

    /** The extension with the names that browsers and curl look for. Troupe's own clients compare the whole certificate. */
    private static final byte[] ALTERNATIVE_NAMES = element(
            SEQUENCE,
            element(OBJECT_ID, hex("551d11")),
            element(
                    OCTET_STRING,
                    element(
                            SEQUENCE,
                            element(DNS_NAME, ascii("troupe")),
                            element(DNS_NAME, ascii("localhost")),
                            element(IP_ADDRESS, hex("7f000001")))));

    private SelfSigned() {}

    /** A certificate for a pair of elliptic-curve keys, under a name that no other cluster has. */
    static X509Certificate certificate(KeyPair keys) throws GeneralSecurityException {
        byte[] name = new X500Principal("CN=troupe, OU=" + UUID.randomUUID()).getEncoded();
        byte[] claims = element(
                SEQUENCE,
                VERSION_3,
                SERIAL_NUMBER,
                ECDSA_WITH_SHA256,
                name,
                ALWAYS,
                name,
                keys.getPublic().getEncoded(),
                element(EXTENSIONS, element(SEQUENCE, ALTERNATIVE_NAMES)));
        Signature signer = Signature.getInstance("SHA256withECDSA");
        signer.initSign(keys.getPrivate());
        signer.update(claims);
        byte[] signed = element(SEQUENCE, claims, ECDSA_WITH_SHA256, element(BIT_STRING, hex("00"), signer.sign()));
        return (X509Certificate)
                CertificateFactory.getInstance("X.509").generateCertificate(new ByteArrayInputStream(signed));
    }

    /** A tag, a length below 64 KiB in as few bytes as it takes, and the contents. */
    private static byte[] element(int tag, byte[]... contents) {
        int length = Arrays.stream(contents).mapToInt(part -> part.length).sum();
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(tag);
        if (length > 0xff) {
            out.write(0x82);
            out.write(length >> Byte.SIZE);
        } else if (length > 0x7f) {
            out.write(0x81);
        }
        out.write(length);
        Arrays.stream(contents).forEach(out::writeBytes);
        return out.toByteArray();
    }

    private static byte[] hex(String digits) {
        return HexFormat.of().parseHex(digits);
    }

    private static byte[] ascii(String text) {
        return text.getBytes(StandardCharsets.US_ASCII);
    }
}
