package dev.wrasse.sim.rov;

import dev.wrasse.sim.Loopback;
import dev.wrasse.sim.Ticker;
import java.io.Closeable;
import java.io.IOException;

/** A BlueROV2 in front of a crack, in real time, on loopback ports. */
public final class RovRig implements Closeable {
  private final Ticker ticker = new Ticker();
  private final Dive dive;
  private final Payload payload;
  private final MavlinkPort mavlink;
  private final DvlPort dvl;

  public RovRig(DamSite site, Conditions conditions) throws IOException {
    Dive diving = new Dive(site.standOff(1.5), conditions, 1);
    dive = diving;
    mavlink = new MavlinkPort(diving);
    dvl = new DvlPort(diving);
    payload = new Payload(site, () -> diving.truth().vehicle(), () -> diving.truth().camera());
    ticker.every("mavlink", 0.01, mavlink::exchange);
    ticker.every("dvl", 0.1, timeS -> dvl.report());
  }

  public Dive dive() {
    return dive;
  }

  public Payload payload() {
    return payload;
  }

  public String mavlinkAddress() {
    return Loopback.address("udp", mavlink.port());
  }

  public String dvlAddress() {
    return Loopback.address("tcp", dvl.port());
  }

  @Override
  public void close() throws IOException {
    ticker.close();
    payload.close();
    mavlink.close();
    dvl.close();
  }
}
