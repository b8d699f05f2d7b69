"""This computer's address on the local network, read from its adapters: nothing is sent."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address

import ifaddr

# Adapters that lead to containers, virtual machines or tunnels, and so not to anyone's phone.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|bridge|u?tun|tap|wg|zt|tailscale)"
    r"|virtual|vmware|vpn|wireguard",
    re.IGNORECASE,
)


def best_address(adapters: Iterable[tuple[str, str]]) -> str | None:
    """Of (name, IPv4 address) pairs, the one that a phone on the same Wi-Fi most likely reaches."""
    ranked = [
        (
            bool(_VIRTUAL.search(name)),
            not ip.is_private,
            not address.startswith("192.168."),
            address,
        )
        for name, address in adapters
        if not (ip := IPv4Address(address)).is_loopback and not ip.is_link_local
    ]
    return min(ranked)[-1] if ranked else None


def lan_address() -> str | None:
    return best_address(
        (adapter.nice_name, address.ip)
        for adapter in ifaddr.get_adapters()
        for address in adapter.ips
        if isinstance(address.ip, str)
    )
