package dev.wrasse.drivers.mqtt;

import dev.wrasse.core.BadInputException;
import dev.wrasse.drivers.InputFiles;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.List;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;
import org.eclipse.paho.client.mqttv3.MqttConnectOptions;
import org.jspecify.annotations.Nullable;

/**
 * A broker, and how to prove who is who.
 *
 * @param url {@code ssl://HOST:PORT}, or {@code tcp://HOST:PORT} with no encryption
 * @param topic the prefix of this turbine's topics, which is also its client id
 * @param authorities a PEM file of certificates to trust in place of the system's
 */
public record Broker(
    URI url,
    String topic,
    @Nullable Path authorities,
    @Nullable String username,
    @Nullable Path passwordFile) {
  private static final int TIMEOUT_S = 3;
  private static final int KEEP_ALIVE_S = 15;

  public Broker {
    if (!List.of("ssl", "tcp").contains(String.valueOf(url.getScheme()))
        || url.getHost() == null
        || url.getUserInfo() != null
        || !url.getPath().isEmpty()) {
      throw new BadInputException("the MQTT url must be ssl://HOST:PORT or tcp://HOST:PORT");
    }
    if (!topic.matches("[^#+$\\p{Cntrl}][^#+\\p{Cntrl}]{0,199}")) {
      throw new BadInputException("the MQTT topic must be 1 to 200 characters, without # or +");
    }
    if (url.getScheme().equals("tcp")
        && (authorities != null
            || (passwordFile != null && !url.getHost().matches("localhost|127[.\\d]+")))) {
      throw new BadInputException("an MQTT password or ca_file needs an ssl:// url");
    }
  }

  MqttConnectOptions options() throws IOException {
    MqttConnectOptions options = new MqttConnectOptions();
    options.setMqttVersion(MqttConnectOptions.MQTT_VERSION_3_1_1);
    options.setConnectionTimeout(TIMEOUT_S);
    options.setKeepAliveInterval(KEEP_ALIVE_S);
    options.setHttpsHostnameVerificationEnabled(true);
    if (username != null) {
      options.setUserName(username);
    }
    if (passwordFile != null) {
      InputFiles.requireContent(passwordFile, 1);
      options.setPassword(Files.readString(passwordFile).strip().toCharArray());
    }
    if (authorities != null) {
      options.setSocketFactory(trusting(authorities));
    }
    return options;
  }

  private static SSLSocketFactory trusting(Path pem) throws IOException {
    InputFiles.requireContent(pem, 1);
    try (InputStream certificates = Files.newInputStream(pem)) {
      KeyStore trusted = KeyStore.getInstance(KeyStore.getDefaultType());
      trusted.load(null, null);
      for (Certificate certificate :
          CertificateFactory.getInstance("X.509").generateCertificates(certificates)) {
        trusted.setCertificateEntry("authority" + trusted.size(), certificate);
      }
      TrustManagerFactory trust =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(trusted);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return context.getSocketFactory();
    } catch (GeneralSecurityException e) {
      throw new BadInputException(pem + " is not a PEM file of certificates", e);
    }
  }
}
