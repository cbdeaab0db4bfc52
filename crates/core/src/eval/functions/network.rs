//! Arithmetic on CIDR blocks.

use super::{Arguments, Function, Kind, Param};
use crate::diagnostic::Result;
use crate::value::{Type, Value};
use std::net::{Ipv4Addr, Ipv6Addr};

const PREFIX: Param = Param::string("prefix");
const NEW_BITS: Param = Param::number("newbits");

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "cidrhost",
        &[PREFIX, Param::number("hostnum")],
        Kind::String,
        cidrhost,
    ),
    Function::new(
        "cidrnetmask",
        &[PREFIX],
        Kind::String,
        |args| match Block::parse(args)? {
            block if block.width == 32 => Ok(block.address(!ones(block.free_bits)).into()),
            _ => Err(args.failed_at(0, "only an IPv4 block has a netmask")),
        },
    ),
    Function::new(
        "cidrsubnet",
        &[PREFIX, NEW_BITS, Param::number("netnum")],
        Kind::String,
        cidrsubnet,
    ),
    Function::new("cidrsubnets", &[PREFIX], Kind::STRINGS, cidrsubnets).rest(NEW_BITS),
];

#[derive(Clone, Copy)]
struct Block {
    first: u128,
    /// 32 or 128.
    width: u32,
    /// The bits after the prefix.
    free_bits: u32,
}

fn ones(bits: u32) -> u128 {
    u128::MAX.unbounded_shr(128 - bits)
}

fn decimal(digits: &str) -> Option<u8> {
    digits.parse().ok().filter(|_| !digits.starts_with('+'))
}

impl Block {
    fn parse(args: &Arguments) -> Result<Block> {
        Block::read(args.string(0)).ok_or_else(|| {
            args.failed_at(0, args.is_not(0, "a CIDR block"))
                .hint("Write an address and a prefix length, as in \"10.0.0.0/16\".")
        })
    }

    fn read(text: &str) -> Option<Block> {
        let (address, length) = text.split_once('/')?;
        let (address, width) = match address.parse::<Ipv6Addr>() {
            Ok(address) => (address.to_bits(), 128_u32),
            // Terraform allows leading zeros, which the standard parser refuses.
            Err(_) => {
                let octets: Vec<u8> = address.split('.').map(decimal).collect::<Option<_>>()?;
                (u32::from_be_bytes(octets.try_into().ok()?).into(), 32)
            }
        };
        let free_bits = width.checked_sub(decimal(length)?.into())?;
        Some(Block {
            first: address & !ones(free_bits),
            width,
            free_bits,
        })
    }

    fn address(self, bits: u128) -> String {
        match self.width {
            32 => Ipv4Addr::from_bits(bits as u32).to_string(),
            _ => Ipv6Addr::from_bits(bits).to_canonical().to_string(),
        }
    }

    fn subnet(self, first: u128, free_bits: u32) -> Value {
        format!("{}/{}", self.address(first), self.width - free_bits).into()
    }

    /// The bits left free once the prefix is longer by an argument.
    fn free_after(self, args: &Arguments, at: usize) -> Result<Option<u32>> {
        let added = u32::try_from(args.whole(at)?).ok();
        Ok(added.and_then(|added| self.free_bits.checked_sub(added)))
    }
}

fn cidrhost(args: &Arguments) -> Result<Value> {
    let block = Block::parse(args)?;
    let last = ones(block.free_bits);
    let host = args.number(1).to_whole().and_then(|host| {
        let from_end = || last.checked_sub(u128::try_from(-&host).ok()? - 1);
        u128::try_from(&host).ok().or_else(from_end)
    });
    let host = host
        .filter(|host| *host <= last)
        .ok_or_else(|| args.failed_at(1, "the block has no host with this number"))?;
    Ok(block.address(block.first | host).into())
}

fn cidrsubnet(args: &Arguments) -> Result<Value> {
    let block = Block::parse(args)?;
    let free_bits = block
        .free_after(args, 1)?
        .ok_or_else(|| args.failed_at(1, "the prefix cannot grow by so many bits"))?;
    let last = ones(block.free_bits - free_bits);
    let number = args
        .number(2)
        .to_whole()
        .and_then(|number| u128::try_from(number).ok());
    let number = number.filter(|number| *number <= last).ok_or_else(|| {
        let error = args.failed_at(2, "there is no subnet with this number");
        if args.secret {
            error
        } else {
            error.hint(format!(
                "They run from 0 to {last}. More newbits give more subnets."
            ))
        }
    })?;
    Ok(block.subnet(block.first | number.unbounded_shl(free_bits), free_bits))
}

fn cidrsubnets(args: &Arguments) -> Result<Value> {
    let block = Block::parse(args)?;
    let mut next_free = Some(0_u128);
    let subnets = (1..args.len()).map(|at| {
        let free_bits = block
            .free_after(args, at)?
            .filter(|free| (1..=32).contains(&(block.free_bits - free)));
        let free_bits = free_bits
            .ok_or_else(|| args.invalid(at, "it must be from 1 to 32, and fit in the address"))?;
        let offset = next_free.and_then(|next| next.checked_next_multiple_of(1 << free_bits));
        let offset = offset.filter(|offset| *offset <= ones(block.free_bits));
        let offset =
            offset.ok_or_else(|| args.invalid(at, "the block has no room left for this subnet"))?;
        next_free = offset.checked_add(1 << free_bits);
        Ok(block.subnet(block.first | offset, free_bits))
    });
    Ok(Value::list(Type::String, subnets.collect::<Result<_>>()?))
}
