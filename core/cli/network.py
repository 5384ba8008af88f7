"""This computer's addresses on the networks it is connected to. Finding them sends nothing."""

import socket
from ipaddress import IPv4Address

import psutil

CLASSROOM = "TREETRACE_CLASSROOM"  # the environment variable in which the command gives the app its addresses

# Networks between this computer and its own containers, virtual machines and tunnels.
_UNLIKELY = (
    "docker",
    "br-",
    "bridge",
    "veth",
    "virbr",
    "vmnet",
    "vmware",
    "vbox",
    "virtualbox",
    "tun",
    "utun",
    "tailscale",
    "wg",
)


def own_addresses() -> list[tuple[str, str]]:
    """Each address with its interface's name. The one that a class most likely reaches is first."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (entry.address, name)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
    ]
    return sorted(
        found, key=lambda one: (one[1].lower().startswith(_UNLIKELY), IPv4Address(one[0]).is_link_local)
    )
