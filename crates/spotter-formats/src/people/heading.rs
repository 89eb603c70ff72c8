//! The headings under which booking systems say who somebody is.

use super::{has_any, words};
use crate::among;
use crate::table::Row;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Id,
    FullName,
    /// The whole name or, beside a column for one part, the other: `Nom` beside `Prénom`.
    Name,
    Given,
    Middle,
    Family,
    /// The second family name of Spanish.
    SecondFamily,
    Born,
    Sex,
    Email,
    Phone,
    /// Of the membership in a member list, and of the booking in a roster.
    Status,
    MemberStatus,
    BookingStatus,
    /// These three hold a yes or a no.
    IsActive,
    IsInactive,
    IsCancelled,
}

/// Without spaces or accents. Of two columns with one role, the one listed earlier is read.
#[rustfmt::skip]
const HEADINGS: [(Role, &str); 17] = [
    (Role::Id, "clientid customerid memberid athleteid userid personid studentid contactid \
        clientnumber customernumber membernumber membershipnumber clientno customerno memberno \
        membershipno kundennummer kundennr kundenid mitgliedsnummer mitgliedsnr mitgliedernummer \
        idcliente iddecliente iddocliente numerodecliente numerodesocio nodesocio idsocio \
        idclient numeroclient numerodeclient numerodadherent idmembre codicecliente matricula \
        会员编号 會員編號 会员号 會員號碼 客户编号 客戶編號 id"),
    (Role::FullName, "fullname englishname vollstandigername vorundnachname nombrecompleto \
        nombreyapellidos nombreyapellido nomcomplet nometprenom nomprenom nomeecognome \
        nomecompleto 姓名 会员姓名 會員姓名 客户姓名 客戶姓名 英文姓名 中文姓名 chinesename \
        displayname client customer member athlete attendee participant student kunde mitglied \
        teilnehmer cliente socio adherent membre aluno"),
    (Role::Name, "name nombre nombres nom nome 名字"),
    (Role::Given, "firstname firstnames givenname givennames forename forenames first fname \
        vorname vornamen primernombre prenom prenoms primeironome nomeproprio 名"),
    (Role::Middle, "middlename middlenames segundonombre nomedomeio"),
    (Role::Family, "lastname surname familyname last lname nachname familienname zuname apellido \
        apellidos primerapellido apellidopaterno apellido1 nomdefamille cognome sobrenome apelido \
        apelidos ultimonome 姓 姓氏"),
    (Role::SecondFamily, "segundoapellido apellidomaterno apellido2"),
    (Role::Born, "dateofbirth birthdate dob birthday born geburtsdatum geburtstag \
        fechadenacimiento fechanacimiento datedenaissance datadinascita datadenascimento \
        datanascimento 出生日期 生日"),
    (Role::Sex, "sex gender geschlecht sexo genero sexe genre sesso genere 性别 性別"),
    (Role::Email, "email emailaddress primaryemail mail emailadresse correo correoelectronico \
        courriel adresseemail 邮箱 电子邮件 電郵 電子郵件"),
    (Role::Phone, "mobile mobilephone mobilenumber cellphone cell phone phonenumber telephone tel \
        handy mobil telefon telefonnummer movil celular telefono portable cellulare telemovel \
        telefone 手机 手机号 手機 电话 電話"),
    (Role::Status, "status estado statut etat stato situacao 状态 狀態"),
    (Role::MemberStatus, "membershipstatus memberstatus clientstatus customerstatus athletestatus \
        accountstatus userstatus personstatus planstatus subscriptionstatus contractstatus \
        lifecyclestatus mitgliedsstatus vertragsstatus 会员状态 會員狀態 會籍狀態"),
    (Role::BookingStatus, "bookingstatus reservationstatus attendancestatus registrationstatus \
        visitstatus checkinstatus attendance buchungsstatus 预约状态 預約狀態"),
    (Role::IsActive, "active isactive aktiv activo actif attivo ativo"),
    (Role::IsInactive, "inactive isinactive archived isarchived deleted isdeleted deactivated \
        inaktiv"),
    (Role::IsCancelled, "cancelled canceled iscancelled iscanceled latecancel latecancelled \
        latecanceled waitlist waitlisted storniert"),
];

/// `Customer First Name` is `First Name`.
const OWNERS: &str = "client customer member athlete user student participant attendee person";
/// `Name (emergency contact)` is somebody else's.
const OTHERS: &str = "emergency kin parent parents guardian spouse coach trainer instructor \
    notfall* emergencia urgence emergenza 紧急 緊急";

impl Role {
    pub fn of(heading: &str) -> Option<Self> {
        Self::ranked(heading).map(|(role, _)| role)
    }

    /// Whether a cell with this role shows its row to be the header. `Active` may be a status.
    pub fn marks_a_header(self) -> bool {
        !matches!(self, Self::IsActive | Self::IsInactive | Self::IsCancelled)
    }

    pub fn is_of_the_name(self) -> bool {
        use Role::*;
        matches!(self, FullName | Name | Given | Middle | Family | SecondFamily)
    }

    /// It is read whole, then without whose it is, and then in each script if it has two.
    fn ranked(heading: &str) -> Option<(Self, usize)> {
        let (bare, aside) = heading.split_once(['(', '（']).unwrap_or((heading, ""));
        let is_anothers = has_any(&words(aside), OTHERS);
        let words = words(&bare.replace('#', " number "));
        let is_owned = |first: &String| among(OWNERS, first.strip_suffix('s').unwrap_or(first));
        let unowned = words.split_first().filter(|(first, _)| is_owned(first)).map(|it| it.1);
        let whole = words.concat();
        let (latin, other): (String, String) = whole.chars().partition(char::is_ascii);
        let find = |spelling: &str| {
            HEADINGS.iter().find_map(|&(role, known)| {
                Some((role, known.split(' ').position(|each| each == spelling)?))
            })
        };
        let in_both = || find(&other).and_then(|_| find(&latin));
        find(&whole)
            .or_else(|| find(&unowned?.concat()))
            .or_else(in_both)
            .filter(|&(role, _)| !(is_anothers && (role.is_of_the_name() || role == Self::Born)))
    }
}

/// The columns of a sheet that have a role.
pub struct Roles(Vec<(Role, usize)>);

impl Roles {
    pub fn of(header: &Row, ignored: &[usize]) -> Self {
        let columns = (0..header.cells.len()).filter(|at| !ignored.contains(at));
        let mut ranked: Vec<_> =
            columns.filter_map(|at| Some((Role::ranked(header.cell(at))?, at))).collect();
        ranked.sort_by_key(|&((_, rank), at)| (rank, at));
        Self(ranked.into_iter().map(|((role, _), at)| (role, at)).collect())
    }

    /// Each column with `role`, the likeliest first.
    pub fn all(&self, role: Role) -> impl Iterator<Item = usize> {
        self.0.iter().filter(move |(known, _)| *known == role).map(|&(_, at)| at)
    }

    pub fn column(&self, role: Role) -> Option<usize> {
        self.all(role).next()
    }

    pub fn at(&self, column: usize) -> Option<Role> {
        self.0.iter().find(|&&(_, at)| at == column).map(|&(role, _)| role)
    }
}
